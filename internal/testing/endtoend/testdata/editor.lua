-- Types into a spec as a person would, and writes what the editor shows to seen.txt.
local seen = {}

local function await(what, condition)
  coroutine.yield()
  local deadline = os.time() + 120
  while not condition() do
    assert(os.time() < deadline, "gave up waiting for " .. what)
    coroutine.yield()
  end
end

local function session()
  await("the server", function()
    local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
    return client and client.initialized
  end)

  vim.api.nvim_buf_set_lines(0, 7, 7, true, { "      - saucer: CupTyp" })
  await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  for _, d in ipairs(vim.diagnostic.get(0)) do
    table.insert(seen, string.format("line %d, column %d: %s", d.lnum + 1, d.col + 1, d.message))
  end

  vim.api.nvim_input("GA<C-x><C-o>")
  await("the completion", function() return vim.api.nvim_get_current_line():match("CupType") end)
  vim.api.nvim_input("<Esc>")
  table.insert(seen, "completed: " .. vim.api.nvim_get_current_line())
  await("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)
  table.insert(seen, "diagnostics left: " .. #vim.diagnostic.get(0))

  vim.api.nvim_input("gd")
  await("the jump", function() return vim.fn.line(".") ~= 8 end)
  table.insert(seen, string.format("definition at line %d: %s", vim.fn.line("."), vim.api.nvim_get_current_line()))
end

-- The editor handles keys and answers only between the steps.
local steps = coroutine.create(session)
local function step()
  local ok, fault = coroutine.resume(steps)
  if coroutine.status(steps) ~= "dead" then
    return vim.defer_fn(step, 20)
  end
  if not ok then
    table.insert(seen, tostring(fault))
  end
  vim.fn.writefile(seen, "seen.txt")
  vim.cmd("qall!")
end
step()
