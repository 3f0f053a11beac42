-- Runs a batch of operations, each on one table, and returns one answer for each.
-- KEYS: four for each operation (state hash, log stream, command ids hash, access keys hash).
-- ARGV: a JSON list of this node's id and format; then for each operation its name, its number of arguments, and those.
-- Each null in it stands for bytes, which follow as arguments of their own.
local sent, taken, ARGV = ARGV, 1, cjson.decode(ARGV[1])
for i, value in ipairs(ARGV) do
  if value == cjson.null then
    taken = taken + 1
    ARGV[i] = sent[taken]
  elseif type(value) == 'number' then
    ARGV[i] = string.format('%d', value)
  end
end
local node, format = ARGV[1], ARGV[2]
local call = redis.call
local state, log, ids, keys

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function seq_of(head)
  return tonumber(string.match(head, ' (%d+) '))
end

-- Nodes hear only that a table has moved, and read the rest from the log. So a lost message loses nothing.
local function nudge(watchers, depth)
  if watchers and watchers ~= node then
    for watcher in string.gmatch(watchers, '%S+') do
      if watcher ~= node then call('PUBLISH', 'amyrith:node:' .. watcher, depth .. string.match(state, '{(.*)}')) end
    end
  end
end

local function set_pairs(key, first, last)
  for i = first, last, 2 do call('HSET', key, ARGV[i], ARGV[i + 1]) end
end

-- The bytes of the table's items and log. One of format 1 has no count yet, and Redis's own stands in for its log.
local function size_of(counted)
  if counted then return tonumber(counted) end
  local size = call('MEMORY', 'USAGE', log, 'SAMPLES', 0) or 0
  for _, field in ipairs(call('HKEYS', state)) do
    if string.sub(field, 1, 5) == 'item:' then size = size + call('HSTRLEN', state, field) end
  end
  return size
end

-- Visits up to `left` records, until they pass `room` bytes. Only a record that has been read shows how large
-- records are, so the first is read alone.
local function walk(range, from, to, left, room, visit)
  local count = 1
  while left > 0 and room > 0 do
    local entries, largest = call(range, log, from, to, 'COUNT', count), 1
    for _, entry in ipairs(entries) do
      local record = entry[2][2]
      visit(record)
      from, left, room, largest = '(' .. entry[1], left - 1, room - #record, math.max(largest, #record)
      if room <= 0 then return end
    end
    if #entries < count then return end
    count = math.min(left, 8, math.ceil(room / largest))
  end
end

local ops = {}

-- head, next head, next seq, command id, record, quota, then field and value of each item ('' deletes).
function ops.commit(a, last)
  local earlier = call('HGET', ids, ARGV[a + 3])
  if earlier then return tonumber(earlier) end
  local head, watchers, counted, stamped = unpack(call('HMGET', state, 'head', 'watchers', 'size', 'format'))
  if head ~= ARGV[a] then return -1 end
  local size = size_of(counted) + #ARGV[a + 4]
  if ARGV[a + 5] ~= '0' and size > tonumber(ARGV[a + 5]) then return -2 end
  -- The first write is the one that can fail, and Redis refuses none for lack of memory after it.
  call('XADD', log, ARGV[a + 2] .. '-0', 'record', ARGV[a + 4])
  call('HSET', ids, ARGV[a + 3], ARGV[a + 2])
  for i = a + 6, last, 2 do
    size = size + #ARGV[i + 1] - call('HSTRLEN', state, ARGV[i])
    if ARGV[i + 1] == '' then call('HDEL', state, ARGV[i]) else call('HSET', state, ARGV[i], ARGV[i + 1]) end
  end
  call('HSET', state, 'head', ARGV[a + 1], 'size', size)
  if tonumber(stamped) < tonumber(format) then call('HSET', state, 'format', format) end
  nudge(watchers, 'e')
  return 0
end

-- first seq, command id, limit, bytes after which to stop.
function ops.tail(a)
  local head = call('HGET', state, 'head')
  if not head then return {} end
  local answer = {head, tonumber(call('HGET', ids, ARGV[a + 1])) or 0}
  local function keep(record) answer[#answer + 1] = record end
  walk('XRANGE', ARGV[a], '+', tonumber(ARGV[a + 2]), tonumber(ARGV[a + 3]), keep)
  return answer
end

-- last seq, limit, bytes after which to stop.
function ops.newest(a)
  local records = {}
  local function keep(record) records[#records + 1] = record end
  walk('XREVRANGE', ARGV[a], '-', tonumber(ARGV[a + 1]), tonumber(ARGV[a + 2]), keep)
  return records
end

-- the field of one item.
function ops.usage(a)
  local head, ruleset, size, used, item = unpack(call('HMGET', state, 'head', 'ruleset', 'size', 'used', ARGV[a]))
  if not head then return {} end
  return {ruleset, seq_of(head), size_of(size), tonumber(used) or 0, item or ''}
end

-- a random mark, and padding. The first mark stays, so a node that gets another knows that Redis has lost its data.
function ops.probe(a)
  call('HSET', state, 'probed', now())
  call('HSETNX', state, 'mark', ARGV[a])
  return {call('HGET', state, 'mark')}
end

-- wants the lease (1 or 0), confirmed seq (or -1), milliseconds of a lease, what a first lease confirms (or '').
function ops.beat(a)
  local head, version, holder, expiry, stored_ack, watchers =
    unpack(call('HMGET', state, 'head', 'keys_version', 'lease', 'lease_expiry', 'ack', 'watchers'))
  if not head then return {} end
  local time, wants, span = now(), ARGV[a] == '1', tonumber(ARGV[a + 2])

  if (tonumber(call('HGET', state, 'watcher:' .. node)) or 0) < time + 5 * span then
    local alive = {node}
    for watcher in string.gmatch(watchers or '', '%S+') do
      if (tonumber(call('HGET', state, 'watcher:' .. watcher)) or 0) < time then
        call('HDEL', state, 'watcher:' .. watcher)
      elseif watcher ~= node then
        alive[#alive + 1] = watcher
      end
    end
    call('HSET', state, 'watchers', table.concat(alive, ' '), 'watcher:' .. node, time + 10 * span)
    call('HSET', state, 'used', math.floor(time / 1000))
  end

  local holds = wants and (holder == node or not holder or tonumber(expiry) < time)
  local ack = tonumber(stored_ack) or (holds and math.min(tonumber(ARGV[a + 3]) or math.huge, seq_of(head)))
  if ack then
    ack = math.max(ack, math.min(tonumber(ARGV[a + 1]), seq_of(head)))
    if ack ~= tonumber(stored_ack) then call('HSET', state, 'ack', ack) end
  end
  if holds then
    call('HSET', state, 'lease', node, 'lease_expiry', time + span)
  elseif holder == node then
    call('HDEL', state, 'lease', 'lease_expiry')
    nudge(watchers, 'd')
  end
  return {head, tonumber(version) or 0, holds and 1 or 0, ack or -1}
end

function ops.keys()
  if call('HEXISTS', state, 'head') == 0 then return {} end
  return call('HGETALL', keys)
end

-- how many to remove, their ids, then id and value of each to add.
function ops.change_keys(a, last)
  if call('HEXISTS', state, 'head') == 0 then return 0 end
  local removals = tonumber(ARGV[a])
  for i = a + 1, a + removals do
    if call('HEXISTS', keys, ARGV[i]) == 0 then return 0 end
  end
  for i = a + 1, a + removals do call('HDEL', keys, ARGV[i]) end
  set_pairs(keys, a + removals + 1, last)
  call('HINCRBY', state, 'keys_version', 1)
  nudge(call('HGET', state, 'watchers'), 'd')
  return 1
end

-- old epoch, new epoch.
function ops.renew_epoch(a)
  local head, ack, watchers = unpack(call('HMGET', state, 'head', 'ack', 'watchers'))
  local epoch, rest = string.match(head or '', '^(%S+)(.*)$')
  if epoch ~= ARGV[a] then return 0 end
  call('HSET', state, 'head', ARGV[a + 1] .. rest)
  if ack then call('HSET', state, 'ack', math.min(tonumber(ack), seq_of(head))) end
  nudge(watchers, 'd')
  return 1
end

-- last seq to forget, then the command ids.
function ops.trim(a, last)
  local trimmed = call('HGET', state, 'trimmed')
  if not trimmed or tonumber(trimmed) >= tonumber(ARGV[a]) then return 0 end
  local size = size_of(call('HGET', state, 'size'))
  walk('XRANGE', '-', ARGV[a], math.huge, math.huge, function(record) size = size - #record end)
  call('XTRIM', log, 'MINID', ARGV[a] + 1)
  for i = a + 1, last do call('HDEL', ids, ARGV[i]) end
  call('HSET', state, 'trimmed', ARGV[a], 'size', math.max(size, 0))
  return 1
end

-- ticket name, its expiry, how many there may be. A table lists its tickets so that deleting it can delete them.
function ops.list_ticket(a)
  if call('HEXISTS', state, 'head') == 0 then return 0 end
  local tickets, time = cjson.decode(call('HGET', state, 'tickets') or '{}'), now()
  local room = tonumber(ARGV[a + 2])
  for name, expiry in pairs(tickets) do
    if expiry < time then tickets[name] = nil else room = room - 1 end
  end
  if room < 1 then return -1 end
  tickets[ARGV[a]] = time + ARGV[a + 1] * 1000
  call('HSET', state, 'tickets', cjson.encode(tickets))
  return 1
end

function ops.tickets()
  return {call('HGET', state, 'tickets') or '{}'}
end

function ops.delete()
  local head, watchers, tickets = unpack(call('HMGET', state, 'head', 'watchers', 'tickets'))
  call('UNLINK', state, log, ids, keys)
  nudge(watchers, 'd')
  return {head and 1 or 0, tickets or '{}'}
end

-- A new table is laid down in steps and has no head until the last. Each step names its attempt, and the
-- newest attempt wins, which also clears away what a failed one left.
function ops.begin(a)
  if call('HEXISTS', state, 'head') == 1 then return 0 end
  call('UNLINK', state, log, ids, keys)
  call('HSET', state, 'attempt', ARGV[a])
  return 1
end

-- attempt, then seq, command id and record of each event.
function ops.append(a, last)
  if call('HGET', state, 'attempt') ~= ARGV[a] then return 0 end
  for i = a + 1, last, 3 do
    call('XADD', log, ARGV[i] .. '-0', 'record', ARGV[i + 2])
    call('HSET', ids, ARGV[i + 1], ARGV[i])
  end
  return 1
end

-- attempt, then field and value of each item.
function ops.add(a, last)
  if call('HGET', state, 'attempt') ~= ARGV[a] then return 0 end
  set_pairs(state, a + 1, last)
  return 1
end

-- attempt, how many access keys, id and value of each, then the state's fields and values.
function ops.finish(a, last)
  if call('HGET', state, 'attempt') ~= ARGV[a] then return 0 end
  local fields = a + 2 + 2 * ARGV[a + 1]
  set_pairs(keys, a + 2, fields - 1)
  set_pairs(state, fields, last)
  call('HDEL', state, 'attempt')
  return 1
end

-- how many events, the arguments of append, those of finish. One step, so that the table is never missing.
-- Its access keys stay.
function ops.replace(a, last)
  local head, watchers, tickets, version = unpack(call('HMGET', state, 'head', 'watchers', 'tickets', 'keys_version'))
  if not head then return 0 end
  local events_end = a + 1 + 3 * ARGV[a]
  call('UNLINK', state, log, ids)
  call('HSET', state, 'attempt', ARGV[a + 1], 'tickets', tickets or '{}', 'keys_version', version or 0)
  ops.append(a + 1, events_end)
  nudge(watchers, 'd')
  return ops.finish(events_end + 1, last)
end

local answers, a = {}, 3
for k = 1, #KEYS, 4 do
  state, log, ids, keys = KEYS[k], KEYS[k + 1], KEYS[k + 2], KEYS[k + 3]
  local last = a + 1 + ARGV[a + 1]
  local ok, answer = pcall(ops[ARGV[a]], a + 2, last)
  -- No operation answers with a plain string, so one stands for an error that spares the rest of the batch.
  answers[#answers + 1] = ok and answer or tostring(type(answer) == 'table' and answer.err or answer)
  a = last + 1
end
return answers
