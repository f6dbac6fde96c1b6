subdir('crowd')
subdir('obj')
subdir('city')
