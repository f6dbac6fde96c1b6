subdir('lines')
subdir('text')
