# From several builds' lists of commands, picks one for each of $sources: the first. $joined has the lines of the files
# that cmake/join.cmake wrote. The $whole project is checked as it is compiled, and otherwise each source is alone.
def lines: split("\n")[] | select(. != "");

(reduce ($joined | lines | capture("^(?<file>.*):#include \"(?<source>.*)\"")) as $line
    ({}; .[$line.file] += [$line.source])) as $members
| [add[]
   | .sources = ($members[.file] // [.file])
   # The build's precompiled headers are for its own compiler.
   | .command |= gsub(" -Winvalid-pch| -Xclang -fno-pch-timestamp| -fpch-[^ ]+| -Xclang -include(-pch)? -Xclang [^ ]+"; "")
   | if $whole then . else
       .file as $file | .sources[] as $source
       | .command |= (split($file) | join($source)) | .file = $source | .sources = [$source]
     end]
| reduce .[] as $entry ({left: [$sources | lines]};
    if .left - $entry.sources == .left then . else .left -= $entry.sources | .picked += [$entry] end)
| if .left != [] then "No build compiles \(.left | join(", "))\n" | halt_error(1) else .picked // [] end
# The longest come first, so that no core is left to finish alone.
| sort_by(-(.sources | length)) | map(del(.sources))
