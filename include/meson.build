public_includes = include_directories('.')
install_subdir('tukor', install_dir: get_option('includedir'))
