// Reads all the files in assets/barks/ into one ai::BarkBook.
#include <fmt/format.h>

#include <set>

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "content/mods/mod_sources.hpp"
#include "toroids/ai/barks/shadows.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_barks = 2000;  // over all files
constexpr std::size_t max_bark_variants = 30;
constexpr std::size_t max_bark_line_length = 80;

// Barks that clash in two versions of one file suggest that the later is meant to be the only one.
std::string_view replace_advice(const SourceLocation& a, const SourceLocation& b) {
    const bool are_versions =
        a.file != b.file && std::filesystem::path(a.file->name).filename() ==
                                std::filesystem::path(b.file->name).filename();
    return are_versions ? ", or begin the mod's file with 'replace = true'" : "";
}

class BarkBookReader {
public:
    BarkBookReader(const BarkVocabulary& vocabulary, Assets& assets)
        : vocabulary_(vocabulary), assets_(assets), lexicon_(assets.radio.lexicon) {
        for (const std::string& type : assets.ships.names()) {
            for (const ai::Attribute fact : vocabulary.ship_type_facts) lexicon_.allow(fact, type);
        }
        // An attribute with no allowed words accepts any word, so give `heard` at least one.
        lexicon_.allow(ai::bark_fact::heard, "nothing");
    }

    // First pass: collects the barks' names, because a reply may come before the bark that it
    // answers, or in another file.
    void collect_names(const TomlNode& root) {
        const TomlNode* list = root.peek("bark");
        for (const TomlNode& bark : list ? list->list(max_barks) : std::span<const TomlNode>()) {
            const TomlNode* name = bark.kind == TomlNode::Kind::Table ? bark.peek("name") : nullptr;
            if (!name) continue;
            if (name->text().empty() || ai::same_name(name->text(), "nothing"))
                name->fail("a bark cannot be called that; give it another name");
            const auto [first, is_new] =
                name_locations_.try_emplace(lexicon_.word(name->text()), name->location);
            if (!is_new)
                name->fail(fmt::format("the bark at {}:{} is called '{}' too; rename one{}",
                                       first->second.file->name, first->second.line, name->text(),
                                       replace_advice(name->location, first->second)));
            lexicon_.allow(ai::bark_fact::heard, name->text());
        }
    }

    void read(const TomlNode& root) {
        mod_ = mod_at(*assets_.sources, root.location);
        TableReader::open_file(root, [&](TableReader& file) {
            const TomlNode* file_conditions = file.find("when");
            float joke_chance = assets_.radio.joke_chance;
            file.read("joke_chance", joke_chance, fraction);
            file.get("bark");
            file.for_each_table("bark", max_barks, [&](TableReader& table) {
                read_bark(table, file_conditions, joke_chance);
            });
        });
    }

    std::shared_ptr<const ai::BarkBook> finish() {
        check_replies_exist();
        auto book = std::make_shared<const ai::BarkBook>(std::move(barks_), std::move(lines_),
                                                         assets_.radio.policy);
        for (const auto [hidden, by] : find_shadows(*book)) {
            // A mod may speak in place of the assets, or of another mod.
            const ModDef* mod = mods_[index_of(by)];
            if (mod != nullptr && mod != mods_[index_of(hidden)]) continue;
            const SourceLocation& other = locations_[index_of(by)];
            locations_[index_of(hidden)].fail(fmt::format(
                "this bark is always shadowed by the one at {}:{}, which matches whenever it does "
                "and comes first; give this one a higher 'priority' or another condition, or put "
                "their lines together{}",
                other.file->name, other.line, replace_advice(locations_[index_of(hidden)], other)));
        }
        return book;
    }

private:
    void check_replies_exist() const {
        std::set<ai::Operand> answered;
        for (const ai::Bark& bark : barks_) {
            for (const ai::Clause& clause : bark.rule.when) {
                if (clause.attribute == ai::bark_fact::heard) answered.insert(clause.value);
            }
        }
        for (const ai::Bark& bark : barks_) {
            if (bark.answerer && !answered.contains(ai::Value::word(bark.name)))
                name_locations_.at(bark.name).fail(fmt::format(
                    "nothing answers this bark; add a reply with when = \"heard == {}\"",
                    bark.rule.name));
        }
    }

    void read_bark(TableReader& table, const TomlNode* file_conditions, float joke_chance) {
        if (barks_.size() == max_barks)
            table.node().fail(fmt::format("there are too many barks; the limit is {}", max_barks));
        const auto& concepts = assets_.radio.concepts;
        const ai::ConceptKey topic = concepts.resolve(table.get("concept"), "concept");
        ai::Bark bark{.joke_chance = joke_chance};
        bark.rule.when = {
            {.attribute = ai::bark_fact::topic, .value = ai::Value::word(concepts[topic].word)}};
        for (const TomlNode* when : {file_conditions, table.find("when")}) {
            if (when) read_clauses(*when, bark.rule, lexicon_);
            if (when && !bark.rule.variables.empty())
                when->fail("a bark has no variables; compare a fact with a name or a number");
        }
        const TomlNode* name = table.find("name");
        bark.rule.name = name ? name->text() : default_rule_name(table.node().location);
        if (name) bark.name = lexicon_.word(name->text());
        table.read("priority", bark.rule.priority, {-9, 9});
        table.read("cooldown", bark.cooldown, {0, 3600});
        read_memory(table, bark);
        if (const TomlNode* answer = table.find("answer")) {
            bark.answerer = resolve_fact(*answer, "answerer", vocabulary_.answerer_facts);
            table.get("name");
        }
        read_lines(table, bark);
        if (mod_ != nullptr && name == nullptr && add_to_earlier_bark(bark)) return;
        barks_.push_back(std::move(bark));
        locations_.push_back(table.node().location);
        mods_.push_back(mod_);
    }

    // Of two barks with the same conditions, only the first would be said. So a mod's lines join
    // those of such a bark in the assets or in another mod. Returns whether there is one.
    bool add_to_earlier_bark(const ai::Bark& bark) {
        if (!bark.rule.adds.empty() || !bark.rule.removes.empty() || bark.cooldown > Ticks{})
            return false;
        const auto add_missing = [](std::vector<ai::LineKey>& all,
                                    std::span<const ai::LineKey> added) {
            for (const ai::LineKey line : added) {
                if (std::ranges::count(all, line) == 0) all.push_back(line);
            }
        };
        for (std::size_t i = 0; i < barks_.size(); ++i) {
            ai::Bark& earlier = barks_[i];
            if (mods_[i] == mod_ || earlier.answerer || earlier.cooldown > Ticks{} ||
                earlier.rule.priority != bark.rule.priority ||
                !std::ranges::is_permutation(earlier.rule.when, bark.rule.when))
                continue;
            add_missing(earlier.lines, bark.lines);
            add_missing(earlier.jokes, bark.jokes);
            return true;
        }
        return false;
    }

    void read_lines(TableReader& table, ai::Bark& bark) {
        if (const TomlNode* jokes = table.find("jokes")) {
            for (const TomlNode& joke : jokes->list(max_bark_variants))
                bark.jokes.push_back(read_line(joke));
        }
        if (!bark.jokes.empty() && table.find("lines") == nullptr) return;
        const TomlNode& lines = table.get("lines");
        for (const TomlNode& line : lines.list(max_bark_variants))
            bark.lines.push_back(read_line(line));
        if (bark.lines.empty()) lines.fail("this bark has no lines; add one");
    }

    void read_memory(TableReader& table, ai::Bark& bark) const {
        std::vector<ai::Attribute> memories;
        for (std::size_t i = vocabulary_.lexicon.attributes().size();
             i < lexicon_.attributes().size(); ++i)
            memories.push_back(static_cast<ai::Attribute>(i));
        if (const TomlNode* name = table.find("forget"))
            bark.rule.removes = {{.attribute = resolve_fact(*name, "memory", memories)}};
        if (const TomlNode* name = table.find("remember")) {
            bark.rule.adds = {{.attribute = resolve_fact(*name, "memory", memories)}};
            bark.remembered_for = to_ticks(table.get("for").number({0.1f, 86400}));
        }
    }

    ai::Attribute resolve_fact(const TomlNode& name, std::string_view what,
                               std::span<const ai::Attribute> facts) const {
        std::vector<std::string> names;
        for (const ai::Attribute fact : facts) names.push_back(lexicon_.name(fact));
        return facts[name.choice(what, names)];
    }

    // Identical text gets one LineKey, even in different barks, so that the no-repeat rule covers
    // it.
    ai::LineKey read_line(const TomlNode& node) {
        const std::string& text = node.single_line(max_bark_line_length);
        if (text.empty()) node.fail("this line is empty; give it something to say");
        const auto [known, is_new] =
            line_keys_.try_emplace(text, static_cast<ai::LineKey>(lines_.size()));
        if (is_new)
            with_text_location(
                node, [&] { lines_.emplace_back(text, lexicon_, vocabulary_.placeholder_facts); });
        return known->second;
    }

    // Returns a name such as "raider:12" (file and line), so that an overlay points to the source.
    static std::string default_rule_name(const SourceLocation& location) {
        return fmt::format("{}:{}", std::filesystem::path(location.file->name).stem().string(),
                           location.line);
    }

    const BarkVocabulary& vocabulary_;
    const Assets& assets_;
    ai::Lexicon& lexicon_;
    std::vector<ai::Bark> barks_;
    std::vector<SourceLocation> locations_;  // indexed like barks_
    std::vector<const ModDef*> mods_;        // indexed like barks_; null for a bark of the assets
    const ModDef* mod_ = nullptr;            // the mod of the file that is being read
    std::vector<ai::Line> lines_;
    std::map<std::string, ai::LineKey> line_keys_;
    std::map<ai::Word, SourceLocation> name_locations_;
};

}  // namespace

void read_barks(std::span<const TomlNode> files, const BarkVocabulary& vocabulary, Assets& assets) {
    BarkBookReader reader(vocabulary, assets);
    for (const TomlNode& file : files) reader.collect_names(file);
    for (const TomlNode& file : files) reader.read(file);
    assets.radio.book = reader.finish();
}

}  // namespace toroids
