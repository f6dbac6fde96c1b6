test('app', executable('test-app', files('app_test.c'), dependencies: test_dep), suite: 'gl')
