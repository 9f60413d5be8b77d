"""Drawing and clicking, in design units that scale with the window.

Screens draw afresh, and drawing records spots and texts. The shell routes clicks to the spots, and tests post
events at them. Nothing is drawn while nothing changes, and a panel is kept as a layer until it does. Each
frame has a small allowance for work that can wait, and what does not fit shows a stand-in until the next.
"""
