# Doxygen's filter for Markdown pages. It rewrites links that work in a checkout as links that work
# in the reference. Doxygen then warns of any whose page, heading or header does not exist.

# Returns a path from the project's root, for one that is relative to the page.
function from_root(path) {
    path = (FILENAME ~ /docs\/manual\/[^\/]*$/ ? "docs/manual/" : "docs/") path
    while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
    return path
}

function page_label(path) {
    gsub(/^.*\/|\.md$/, "", path)
    return path == "README" ? "index" : "page-" path
}

# Returns the anchor that GitHub gives a heading.
function anchor(heading) {
    heading = tolower(heading)
    sub(/^#+ /, "", heading)
    gsub(/[^a-z0-9_ -]/, "", heading)
    gsub(/ /, "-", heading)
    return heading
}

function new_link(text, target,    parts, path) {
    if (target ~ /^[a-z]+:/) return "[" text "](" target ")"
    split(target, parts, "#")
    path = parts[1] == "" ? FILENAME : from_root(parts[1])
    if (path ~ /docs\/(manual\/[^\/]*|library)\.md$/)
        return "[" text "](@ref " page_label(path) (parts[2] == "" ? "" : "-" parts[2]) ")"
    if (path ~ /^ai\/(include|example)/ && path !~ /\.txt$|\/detail/) {
        sub(/\/$/, "", path)
        return "[" text "](@ref " path ")"
    }
    if (sub(/^docs\/images\//, "", path)) return "[" text "](" path ")"
    # The rest of the checkout is three folders above build/docs/html.
    return "<a href=\"../../../" path "\">" text "</a>"
}

function with_new_links(line,    done, link) {
    while (match(line, /\[[^]]*\]\([^) ]+\)/)) {
        split(substr(line, RSTART + 1, RLENGTH - 2), link, /\]\(/)
        done = done substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        gsub(/`/, "", link[1])
        done = done new_link(link[1], link[2])
    }
    return done line
}

/^```/ {
    in_code = !in_code
    # Doxygen highlights C++, and would print any other language's name.
    print !in_code ? "```" : /^```c(pp|\+\+)$/ ? "```{.cpp}" : "```{.unparsed}"
    next
}
in_code { print; next }
/^# / { print $0 " {#" (page_label(FILENAME) == "index" ? "mainpage" : page_label(FILENAME)) "}"; next }
/^#+ / { print $0 " {#" page_label(FILENAME) "-" anchor($0) "}"; next }
{ print with_new_links($0) }
