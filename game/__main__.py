from game.cli import app

app(prog_name="fulltilt")
