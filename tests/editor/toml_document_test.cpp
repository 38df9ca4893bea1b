// Edits of TOML text, against the text that a careful person would write and against the same edits
// of a parsed tree.
#include "editor/toml/toml_document.hpp"

#include "content/toml/toml_writer.hpp"
#include "editor/toml/toml_values.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using namespace toroids::editor;

namespace {

std::string after_edit(const std::string& text, const std::function<void(TomlDocument&)>& edit) {
    TomlDocument toml(text);
    edit(toml);
    return toml.text();
}

// Keys have no order. A table that dotted keys imply goes with its last key, so empty ones are left
// out.
std::string canonical_toml(const TomlNode& node) {
    if (node.kind != TomlNode::Kind::List && !is_table(node)) return to_inline_toml(node);
    std::vector<std::string> parts;
    for (const TomlNode& child : node.children) {
        const std::string text = canonical_toml(child);
        if (!text.empty())
            parts.push_back(is_table(node) ? ai::fold_case(child.key) + "=" + text : text);
    }
    if (is_table(node)) std::ranges::sort(parts);
    std::string joined;
    for (const std::string& part : parts) joined += "(" + part + ")";
    return joined;
}

// Makes the same random edit of the document and of `tree`, at a random table or list.
void edit_at_random(TomlDocument& toml, TomlNode& tree, Random& random) {
    static const std::array values{"7", "'it is # not a comment'", "[1, 2.5]",
                                   "{ a = 1, b = [{ c = 2 }] }", "[{ x = 1 }, { x = 2 }]"};
    const TomlNode value = parse_value(values.at(random.below(values.size())));
    TomlNode* node = &tree;
    TomlPath path;
    const auto path_of = [&](std::size_t i) {
        return is_table(*node) ? path / node->children[i].key : path / i;
    };
    std::size_t index = random.below(node->children.size());
    while (node->children[index].children.size() > 1 && random.below(3) > 0) {
        path = path_of(index);
        node = &node->children[index];
        index = random.below(node->children.size());
    }
    std::vector<TomlNode>& children = node->children;
    const std::size_t choice = random.below(3);
    if (choice == 0 && children.size() > 1) {
        toml.remove(path_of(index));
        children.erase(children.begin() + static_cast<std::ptrdiff_t>(index));
    } else if (is_table(*node)) {
        const std::string key =
            choice == 1 ? children[index].key : "new_" + std::to_string(random.below(5));
        toml.set(path / key, value);
        put_key(*node, key, value);
    } else if (choice == 1) {
        toml.insert(path, index, children.back());
        children.insert(children.begin() + static_cast<std::ptrdiff_t>(index),
                        TomlNode(children.back()));
    } else if (index > 0) {
        toml.swap_elements(path, 0, index);
        std::swap(children[0], children[index]);
    }
}

const std::string awkward_toml = R"(# It opens with a comment.
"odd key" = 'a \ b'   # after a value
text = """
[[wall]] # in a string "" """"
Day = 1979-05-27 07:32:00
rules . ships.'player'.hull = { health = 0x10, a.b = 1, a.c = [] }
list = [ # first
    1_000 # before its comma
    , 2,
    # above
    { s = "\"}]" }
]

  [[ wave ]] # a header's
  name = "a"
  [[wave.rock]]
  size = 1
[player]
at = [
  1,
  2 ]
[[wave.rock]]
size = 2
count = 1
[[wave]]
x.y = 1
x.z = 2
[rules.rocks]
spin = +1e3
fan = 2)";

}  // namespace

TEST_CASE("an edit of TOML rewrites only what differs, in the layout of its neighbours") {
    const TomlPath rock = toml_path("rock");
    const TomlNode added = parse_value("{ at = [5, 6] }");
    CHECK(after_edit("AT = [ 1_000,2 ] # here\n", [](auto& toml) {
              toml.set(toml_path("at"), pair_value({1000, 3}));
          }) == "AT = [ 1_000,3 ] # here\n");
    CHECK(after_edit("player.at = [1, 2]\nname = 'a'\n", [](auto& toml) {
              toml.set(toml_path("player") / "lives", number_value(2));
          }) == "player.at = [1, 2]\nplayer.lives = 2\nname = 'a'\n");
    CHECK(after_edit("# Top\n\n[player]\nat = [1, 2]\n", [](auto& toml) {
              toml.set(toml_path("name"), text_value("x"));
          }) == "# Top\nname = \"x\"\n\n[player]\nat = [1, 2]\n");
    CHECK(after_edit("rock = [{at=[1,2]}]\n", [&](auto& toml) { toml.append(rock, {added}); }) ==
          "rock = [{at=[1,2]}, { at = [5, 6] }]\n");
    CHECK(after_edit("rock = [\n\t{ size = 1 } # small\n]\n", [&](auto& toml) {
              toml.append(rock, {added});
          }) == "rock = [\n\t{ size = 1 }, # small\n\t{ at = [5, 6] },\n]\n");
    CHECK(after_edit("[[rock]]\nsize = 1\n\n# You\n[player]\n", [&](auto& toml) {
              toml.append(rock, {added});
          }) == "[[rock]]\nsize = 1\n\n[[rock]]\nat = [5, 6]\n\n# You\n[player]\n");
}

TEST_CASE(
    "new lines of TOML end as the file's do, with or without a byte order mark or a last line "
    "break") {
    const auto add = [](TomlDocument& toml) {
        toml.set(toml_path("goal"), parse_value("{ at = [1, 2] }"));
    };
    CHECK(after_edit("\xef\xbb\xbf"
                     "a = 1\r\nb = 2",
                     add) ==
          "\xef\xbb\xbf"
          "a = 1\r\nb = 2\r\n\r\n[goal]\r\nat = [1, 2]");
    CHECK(after_edit("\xef\xbb\xbf"
                     "a = 1\r\nb = 2\r\n",
                     [](auto& toml) { toml.remove(toml_path("a")); }) ==
          "\xef\xbb\xbf"
          "b = 2\r\n");
}

TEST_CASE("the comments of a list's element move and go with it, and every other comment stays") {
    const TomlPath steps = toml_path("do");
    const std::string list = "do = [\n  # First\n  { a = 1 }, # one\n  { b = 2 },\n]\n";
    CHECK(after_edit(list, [&](auto& toml) { toml.swap_elements(steps, 0, 1); }) ==
          "do = [\n  { b = 2 },\n  # First\n  { a = 1 }, # one\n]\n");
    CHECK(after_edit(list, [&](auto& toml) { toml.remove(steps / 0U); }) ==
          "do = [\n  { b = 2 },\n]\n");
    CHECK(after_edit("# File\na = 1\n\n# Mine\n[[do]]\nb = 1\n\n# Next\n[[do]]\nb = 2\n",
                     [&](auto& toml) { toml.remove(steps / 0U); }) ==
          "# File\na = 1\n\n# Next\n[[do]]\nb = 2\n");
    CHECK(after_edit("# Why\na = 1  # How\nb = 2\n",
                     [](auto& toml) { toml.remove(toml_path("a")); }) == "# Why\n# How\nb = 2\n");
}

TEST_CASE("any elements of a TOML list can be removed at once") {
    const std::string text =
        GENERATE(as<std::string>{}, "a = [{ n = 0 }, { n = 1 },{ n = 2 }, { n = 3 }]",
                 "a = [\n{ n = 0 }, # 0\n{ n = 1 }, { n = 2 },\n{ n = 3 }\n]",
                 "[[a]]\nn = 0\n\n[[a]]\nn = 1\n[[a]]\nn = 2\n\n# 3\n[[a]]\nn = 3");
    for (unsigned kept = 0; kept < 16; ++kept) {
        TomlDocument toml(text);
        std::vector<TomlPath> removed;
        for (std::size_t i = 0; i < 4; ++i) {
            if ((kept >> i & 1U) == 0) removed.push_back(toml_path("a") / i);
        }
        toml.remove_elements(removed);
        unsigned left = 0;
        for (const TomlNode& table : elements_of(toml.find(toml_path("a"))))
            left |= 1U << static_cast<unsigned>(table.peek("n")->value);
        CHECK(left == kept);
    }
}

TEST_CASE("an edit that meets a value of another type is refused") {
    TomlDocument toml("player = [1]\nrock = 3\n");
    CHECK_THROWS_AS(toml.set(toml_path("player") / "at", pair_value({})), ContentError);
    CHECK_THROWS_AS(toml.append(toml_path("rock"), {TomlNode{}}), ContentError);
}

TEST_CASE("random edits of TOML text give the same values as those edits of its parsed tree") {
    const std::string text =
        GENERATE(as<std::string>{}, awkward_toml,
                 test::read_file(test::source_dir() / "levels/campaign/05.toml"));
    for (const std::uint64_t seed : test::seeds(60)) {
        Random random{seed};
        TomlDocument toml(text);
        TomlNode tree = toml.root();
        for (int i = 0; i < 12; ++i) {
            const std::string before = toml.text();
            edit_at_random(toml, tree, random);
            CAPTURE(seed, before, toml.text());
            REQUIRE(canonical_toml(toml.root()) == canonical_toml(tree));
        }
    }
}
