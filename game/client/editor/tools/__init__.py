"""What the mouse does on the map. There is one small class for each tool."""
