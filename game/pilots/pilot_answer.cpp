#include "pilots/pilot_answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "pilots/pilot_connection.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// An object's keys are in a tree, so that very many of them are quick to read.
using AnswerJson = nlohmann::json;

const std::array<std::string, 11> answer_keys{"turn", "thrust", "aim",  "strafe",
                                              "fire", "shield", "jump", "call_out",
                                              "pick", "label",  "draw"};

const std::array<std::string, 7> shape_keys{"type", "from", "to", "at", "radius", "text", "tone"};

[[noreturn]] void reject_answer(std::string_view line, std::string_view why) {
    throw ProtocolError(
        fmt::format("wrote {}, which is not an answer: {}", quoted_output(line), why));
}

AnswerJson parse_answer(std::string_view line) try {
    // The parser would take a NUL for the end of the line.
    if (line.find('\0') != std::string_view::npos) reject_answer(line, "it is not valid JSON");
    AnswerJson json = AnswerJson::parse(line);
    if (!json.is_object()) reject_answer(line, "write a JSON object, such as {\"fire\": true}");
    return json;
} catch (const AnswerJson::out_of_range&) {
    reject_answer(line, "a number in it is too large to hold");
} catch (const AnswerJson::parse_error& error) {
    const std::size_t at = std::min(error.byte, line.size());
    const std::string near = ai::fold_case(line.substr(at - std::min<std::size_t>(at, 2), 5));
    if (line.find('{') == std::string_view::npos)
        reject_answer(line, "write one JSON object on a line, and print anything else to stderr");
    if (error.byte > line.size())
        reject_answer(line, "the object must end on the line where it starts");
    if (near.find('\'') != std::string::npos)
        reject_answer(line, "JSON's strings take double quotes; in Python, use json.dumps()");
    if (near.find("nan") != std::string::npos || near.find("inf") != std::string::npos)
        reject_answer(line, "JSON has no NaN or Infinity; look for a division by zero");
    reject_answer(line, fmt::format("it is not valid JSON at column {}", error.byte));
}

// Returns null if the key is absent or null.
const AnswerJson* find_value(const AnswerJson& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && !found->is_null() ? &*found : nullptr;
}

std::string text_of(const AnswerJson& value, std::size_t max_bytes) {
    return std::string(
        leading_text(value.is_string() ? value.get<std::string>() : value.dump(), max_bytes));
}

// Reads one element of `draw`. Its functions throw std::invalid_argument, with what is wrong.
class ShapeReader {
public:
    ShapeReader(const AnswerJson& json, const PilotQuestion& question)
        : json_(json), question_(question) {}

    /// Returns nothing for a shape that starts at the pilot's ship while it has none.
    std::optional<AnnotationShape> read() const {
        using enum AnnotationShape::Kind;
        if (!json_.is_object() || find_value(json_, "type") == nullptr)
            throw std::invalid_argument("each shape is an object with a `type`");
        AnnotationShape shape{
            static_cast<AnnotationShape::Kind>(choice("type", annotation_shape_names)),
            static_cast<ai::Tone>(choice("tone", tone_names))};
        const bool is_line = shape.kind == Line || shape.kind == Dashes || shape.kind == Arrow;
        const char* const anchor = is_line ? "from" : "at";
        const std::optional<Vec2> at =
            find_value(json_, anchor) ? point(anchor) : question_.ship_at;
        if (!at) return std::nullopt;
        // The program was told where its ship is to two decimal places.
        if (!question_.ship_at || length(*at - *question_.ship_at) > 0.02f)
            shape.at = question_.space.moved(question_.origin, *at);
        if (is_line) {
            shape.span = point("to") - *at;
        } else if (shape.kind == Text) {
            shape.text = text();
        } else {
            shape.span.x = std::abs(number(find_value(json_, "radius"), "radius"));
        }
        return shape;
    }

private:
    std::size_t choice(const char* key, std::span<const std::string> names) const {
        const AnswerJson* value = find_value(json_, key);
        if (value == nullptr) return 0;
        const auto index =
            value->is_string() ? ai::find_name(names, value->get<std::string>()) : std::nullopt;
        if (!index)
            throw std::invalid_argument(
                fmt::format("`{}` is one of {}", key, fmt::join(names, ", ")));
        return *index;
    }

    static float number(const AnswerJson* value, const char* key) {
        constexpr double limit = 100000;
        if (value == nullptr) throw std::invalid_argument(fmt::format("it has no `{}`", key));
        if (!value->is_number() || std::abs(value->get<double>()) > limit)
            throw std::invalid_argument(
                fmt::format("`{}` takes numbers from -{} to {}", key, limit, limit));
        return value->get<float>();
    }

    Vec2 point(const char* key) const {
        const AnswerJson* value = find_value(json_, key);
        if (value == nullptr || !value->is_array() || value->size() != 2)
            throw std::invalid_argument(fmt::format("`{}` is a position, [x, y]", key));
        return {number(&value->front(), key), number(&value->back(), key)};
    }

    std::string text() const {
        const AnswerJson* value = find_value(json_, "text");
        if (value == nullptr || value->is_structured())
            throw std::invalid_argument("`text` is a string");
        return ai::printable(text_of(*value, PilotAnswer::max_text_bytes));
    }

    const AnswerJson& json_;
    const PilotQuestion& question_;
};

class AnswerReader {
public:
    AnswerReader(std::string_view line, const PilotQuestion& question)
        : line_(line), json_(parse_answer(line)), question_(question) {}

    PilotAnswer read() {
        Command& command = answer_.command;
        command.controls = {axis("thrust"), axis("strafe"), axis("turn")};
        command.aim = bearing("aim");
        command.free_aim = command.aim.has_value();
        command.fire = button("fire");
        command.call_out = button("call_out");
        if (button("shield")) command.ability = ShipAbility::Shield;
        if (button("jump") && question_.can_jump) command.ability = ShipAbility::Hyperspace;
        answer_.annotation.ship = question_.ship;
        if (const AnswerJson* pick = find_value(json_, "pick")) read_pick(*pick);
        if (const AnswerJson* label = find_value(json_, "label")) read_label(*label);
        if (const AnswerJson* shapes = find_value(json_, "draw")) read_shapes(*shapes);
        warn_of_unknown_keys(json_, answer_keys);
        return std::move(answer_);
    }

private:
    void warn(std::string warning) { answer_.warnings.push_back(std::move(warning)); }

    float axis(const char* key) {
        const AnswerJson* value = find_value(json_, key);
        if (value == nullptr) return 0;
        if (!value->is_number())
            reject_answer(line_, fmt::format("`{}` must be a number from -1 to 1", key));
        const double number = value->get<double>();
        if (std::abs(number) > 1)
            warn(fmt::format("gave a `{}` outside -1 to 1, which is clamped to that range", key));
        return static_cast<float>(std::clamp(number, -1.0, 1.0));
    }

    std::optional<Angle> bearing(const char* key) const {
        const AnswerJson* value = find_value(json_, key);
        if (value == nullptr) return std::nullopt;
        if (!value->is_number())
            reject_answer(line_, fmt::format("`{}` must be a number of degrees", key));
        return degrees(static_cast<float>(std::remainder(value->get<double>(), 360)));
    }

    // Languages with no boolean type write 0 and 1.
    bool button(const char* key) const {
        const AnswerJson* value = find_value(json_, key);
        if (value == nullptr) return false;
        if (value->is_number()) return value->get<double>() != 0;
        if (!value->is_boolean())
            reject_answer(line_, fmt::format("`{}` must be true or false", key));
        return value->get<bool>();
    }

    void read_pick(const AnswerJson& pick) {
        const std::vector<std::string>& offers = question_.offers;
        if (!pick.is_number() && !pick.is_string())
            reject_answer(line_, "`pick` must be an offer's index or its name");
        if (offers.empty()) return;
        if (pick.is_string()) answer_.pick = ai::find_name(offers, pick.get<std::string>());
        for (std::size_t i = 0; pick.is_number() && i < offers.size(); ++i) {
            if (pick.get<double>() == static_cast<double>(i)) answer_.pick = i;
        }
        if (!answer_.pick)
            warn(
                "gave a `pick` that is not on offer, which is ignored. Give an offer's name, or "
                "its index from 0");
    }

    void read_label(const AnswerJson& label) {
        if (label.is_structured()) {
            warn("gave a `label` that is not a string, which is not shown");
            return;
        }
        std::istringstream lines(text_of(label, PilotAnswer::max_label_bytes));
        std::string& text = answer_.annotation.label;
        for (std::string line; std::getline(lines, line);)
            text += (text.empty() ? "" : "\n") + ai::printable(line);
    }

    void read_shapes(const AnswerJson& shapes) {
        if (!shapes.is_array()) {
            warn("gave a `draw` that is not a list of shapes, which is not shown");
            return;
        }
        if (shapes.size() > PilotAnswer::max_shapes)
            warn(fmt::format("drew more than the limit of {} shapes, and the rest are not shown",
                             PilotAnswer::max_shapes));
        for (std::size_t i = 0; i < std::min(shapes.size(), PilotAnswer::max_shapes); ++i) {
            try {
                if (auto shape = ShapeReader(shapes[i], question_).read())
                    answer_.annotation.shapes.push_back(std::move(*shape));
                warn_of_unknown_keys(shapes[i], shape_keys);
            } catch (const std::invalid_argument& error) {
                warn(fmt::format("drew a shape that is not shown: {}", error.what()));
            }
        }
    }

    void warn_of_unknown_keys(const AnswerJson& object, std::span<const std::string> known) {
        constexpr std::size_t max_warnings = 20;
        for (const auto& item : object.items()) {
            if (answer_.warnings.size() < max_warnings &&
                std::ranges::count(known, item.key()) == 0)
                warn(fmt::format("gave the key {}, which is ignored. The keys there are {}",
                                 quoted_output(item.key()), fmt::join(known, ", ")));
        }
    }

    std::string_view line_;
    AnswerJson json_;
    const PilotQuestion& question_;
    PilotAnswer answer_;
};

}  // namespace

PilotAnswer read_answer(std::string_view line, const PilotQuestion& question) {
    return AnswerReader(line, question).read();
}

}  // namespace toroids
