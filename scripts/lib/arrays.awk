# Reads shard numbers in order, and prints "OFFSET TASKS" for each job array that they need. Task t
# counts shard OFFSET + t, no t is over last_task, and TASKS is a list such as 2,5-9.

function end_range() {
  if (first) tasks = tasks "," first (last > first ? "-" last : "")
  first = 0
}

function end_array() {
  end_range()
  if (tasks != "") print offset + 0, substr(tasks, 2)
  tasks = ""
}

$1 - offset > last_task {
  end_array()
  offset = $1 - 1 - ($1 - 1) % last_task
}

{
  if ($1 - offset != last + 1) end_range()
  last = $1 - offset
  if (!first) first = last
}

END { end_array() }
