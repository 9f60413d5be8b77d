"""The game master's menu, dialogs and tools, which plug into a battle."""
