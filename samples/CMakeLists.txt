# `pipit run` compiles a game by itself. These hold the games to the project's warnings and lint, on every target.
pipit_add_game(sample_paddle DIR paddle PLATFORM sim)
pipit_add_game(sample_gallery DIR gallery PLATFORM sim)
pipit_add_game(sample_template DIR ../tools/template PLATFORM sim)
