-- For Neovim 0.11 or later: paste this into init.lua.
vim.filetype.add({ extension = { nir = "nir" } })

vim.lsp.config("nirkit", {
  cmd = { "nir-lsp" }, -- for a plugin file, add "--load-plugin", "/absolute/path/to/plugin.py"
  filetypes = { "nir" },
  init_options = { pipelines = {} }, -- more pipelines to offer, such as "inline,fixpoint(copy-prop,dce)"
  handlers = {
    -- The server says when it has written a preview again, with its verdict or after a plugin was saved.
    ["window/showMessage"] = function(...)
      vim.cmd("silent! checktime")
      return vim.lsp.handlers["window/showMessage"](...)
    end,
  },
})
vim.lsp.enable("nirkit")

vim.api.nvim_create_autocmd("FileType", {
  pattern = "nir",
  callback = function()
    vim.bo.commentstring = "// %s"
  end,
})
