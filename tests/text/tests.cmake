earshot_test(text quantity)
earshot_test(text parse)
