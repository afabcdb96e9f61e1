foreach(name containers maths)
  earshot_test(base ${name})
endforeach()
