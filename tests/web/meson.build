# check_web.py, which needs Emscripten and a browser, is left to CI.
test('web packager', python, args: files('packager.py'), suite: 'plain')
