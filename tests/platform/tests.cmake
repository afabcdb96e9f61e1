earshot_test(platform file)
earshot_test(platform relay)
earshot_test(platform device SOURCES platform/fake_driver.c LABELS threaded)
