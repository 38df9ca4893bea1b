// Visits the fields of a plain struct through Boost.PFR.
//
// boost::pfr::for_each_field() is not used because of how Boost 1.81 counts fields: it searches
// down from the struct's size in bits, which takes Clang over a minute for a Match. This header
// counts up from zero, and gives the count to the structured bindings that PFR itself uses. A wrong
// count cannot compile.
#pragma once

#include <boost/pfr/core.hpp>
#include <cstddef>
#include <utility>

namespace toroids {
namespace field_counting {

/// Converts to the type of any field. It appears only in unevaluated code.
template <std::size_t>
struct ConvertsToAnyField {
    template <class Field>
    operator Field() const&& {
        return *static_cast<Field*>(address);
    }

    void* address;
};

template <class Struct, std::size_t... I>
constexpr bool takes_initializers(std::index_sequence<I...> /*fields*/) {
    return requires { Struct{ConvertsToAnyField<I>{}...}; };
}

/// The most initializers that the struct takes. Too few also fail if a field has no default.
template <class Struct, std::size_t N = 0>
constexpr std::size_t count() {
    if constexpr (takes_initializers<Struct>(std::make_index_sequence<N>{}) &&
                  !takes_initializers<Struct>(std::make_index_sequence<N + 1>{})) {
        return N;
    } else {
        return count<Struct, N + 1>();
    }
}

}  // namespace field_counting

/// Calls `visit` on each field in order. The struct has no base class, reference or C array.
template <class Struct, class Visitor>
void for_each_field(const Struct& object, const Visitor& visit) {
    namespace pfr = boost::pfr::detail;
    constexpr std::size_t count = field_counting::count<Struct>();
    if constexpr (count > 0) {
        const auto fields = pfr::tie_as_tuple(object, pfr::size_t_<count>{});
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            (visit(pfr::sequence_tuple::get<I>(fields)), ...);
        }(std::make_index_sequence<count>{});
    } else {
        static_assert(std::is_empty_v<Struct>);
    }
}

}  // namespace toroids
