target_sources(earshot_objects PRIVATE
  base/hash.c base/heap.c base/maths.c base/memo.c base/memory.c base/queue.c base/ring.c)
