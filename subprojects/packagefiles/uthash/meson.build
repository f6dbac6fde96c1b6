project('uthash')

uthash_dep = declare_dependency(include_directories: include_directories('src', is_system: true))
