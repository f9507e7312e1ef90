#compdef spume
_spume() {
    local found=(${(f)"$(spume --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    if [[ -z $found ]]; then
        _files
    elif [[ $found[1] == *= ]]; then
        compadd -S '' -a found
    else
        compadd -a found
    fi
}
# Loaded from fpath, this file is the function's first call.
if [[ $funcstack[1] == _spume ]]; then _spume; else compdef _spume spume; fi
