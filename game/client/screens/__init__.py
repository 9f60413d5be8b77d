"""The screens and dialogs outside a battle."""
