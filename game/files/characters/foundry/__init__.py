"""An actor as Foundry's dnd5e system exports it, from 3.x to 5.x."""
