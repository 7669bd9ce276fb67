-- Uses the server as a person would, and prints what came of it as JSON.
local settings, file = unpack(arg)
vim.cmd("filetype on")
dofile(settings)
vim.cmd.edit(file)

local buffer, seen = vim.api.nvim_get_current_buf(), {}

local function wait(what, condition)
  assert(vim.wait(120000, condition, 10), "gave up waiting for " .. what)
end

local function text(of)
  return table.concat(vim.api.nvim_buf_get_lines(of, 0, -1, true), "\n")
end

local function errors()
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

local function choose(title, kind)
  local filter = function(action)
    return action.title == title
  end
  vim.lsp.buf.code_action({ apply = true, filter = filter, context = { only = { kind }, triggerKind = 2 } })
end

wait("the fault", function() return #errors() == 1 end)
local fault = errors()[1]
seen.fault = vim.api.nvim_buf_get_text(buffer, fault.lnum, fault.col, fault.end_lnum, fault.end_col, {})[1]

vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
choose("Change to '%three'", "quickfix")
wait("the fix", function() return #errors() == 0 end)

local hovers = vim.lsp.buf_request_sync(buffer, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-8"), 120000)
seen.hover = select(2, next(hovers)).result.contents.value

local before = text(buffer)
vim.o.undolevels = vim.o.undolevels -- which ends the undo step, as a key press would
choose("Apply inline,repair-ssa", "refactor")
wait("the edit", function() return text(buffer) ~= before end)
wait("the result in view", function() return vim.api.nvim_get_current_line() == "impl main {" end)
seen.applied = text(buffer)
vim.cmd("silent undo")
seen.undone = text(buffer) == before

vim.fn.search("%low")
choose("Preview inline,repair-ssa", "refactor")
wait("the diff", function() return vim.bo.filetype == "diff" end)
wait("the verdict", function() return not text(0):find("# checking") end)
seen.diff = text(0)
seen.untouched = text(buffer) == before

io.stdout:write(vim.json.encode(seen))
