project('consumer', 'c', default_options: ['c_std=c11'])

executable('consumer', 'main.c', dependencies: dependency('tukor'))
