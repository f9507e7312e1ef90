function __spume_complete
    set --local start (commandline --current-token --cut-at-cursor)
    set --local found (spume --complete (commandline --tokenize --current-process --cut-at-cursor)[2..] "$start" 2>/dev/null)
    string join \n -- $found
    set --query found[1]; or __fish_complete_path "$start"
end
complete --command spume --no-files --arguments '(__spume_complete)'
