# The scripts that the build runs. package/ is entered last, when the libraries are defined.
embed = [python, files('embed.py')]
generate_loader = [python, files('generate_loader.py')]
is_glad_old = [python, files('is_glad_old.py')]

subdir('external')
subdir('optional')
