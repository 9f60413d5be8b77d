"""The driving school on the screen: lessons, tips and the rules sheet."""
