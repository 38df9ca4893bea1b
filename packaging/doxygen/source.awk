# Doxygen's filter for C++ files. It makes a file's opening `//` comment the file's description.
#
# The description is printed last, so that line numbers stay as they are. The namespace is dropped,
# so that each function is documented on its header's page and not on one page for the namespace.
# An example's page is its description and its listing, and its names stay out of the index.

BEGIN { opening = 1 }

opening && /^\/\// {
    description = description "/" $0 "\n"
    print ""
    next
}

{
    opening = 0
    # Doxygen ends the first sentence at a full stop in backticks, and then fails.
    gsub(/`\.`/, "\".\"")
    is_example = FILENAME !~ /ai\/include\//
    print (is_example || /^(namespace toroids::ai \{|\}  \/\/ namespace toroids::ai)$/) ? "" : $0
}

END {
    printf "\n/// \\file\n%s", description
    if (is_example) {
        match(FILENAME, /ai\/example[^\/]*\/[^\/]*$/)
        print "///\n/// \\include " substr(FILENAME, RSTART)
    }
}
