# Reads shard numbers in order, and prints "OFFSET TASKS" for each job array that they need. Task t
# counts shard OFFSET + t, no t is over last_task, and TASKS is a list such as 2,5-9.

function end_array() {
  if (tasks != "") print offset, tasks
  tasks = ""
}

{
  task = ($1 - 1) % last_task + 1
  if ($1 - task != offset) end_array()
  offset = $1 - task
  if (tasks == "") tasks = task
  else if (task != previous + 1) tasks = tasks "," task
  else if (!sub(/-[0-9]+$/, "-" task, tasks)) tasks = tasks "-" task
  previous = task
}

END { end_array() }
