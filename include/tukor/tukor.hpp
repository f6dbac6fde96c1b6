/** @file
 * Tukor in C++11 and later. The handles and the calls are the same as in C. In addition, every
 * provider supports the notation of the course's lecture:
 *
 *     material["solidColor"].set(1, 0, 0);
 *     float shininess = material["shininess"].get<float>();
 *
 * Nothing in this header throws exceptions or owns resources. C++ has no compound literals, so put
 * a descriptor in a variable:
 *
 *     tkr_config config = {};
 *     config.title = "Homework";
 *     tkr_open(&config);
 */
#ifndef TUKOR_TUKOR_HPP
#define TUKOR_TUKOR_HPP

#include <tukor/tukor.h>

extern "C++" {

#include <tukor/detail/call_site.hpp>
#include <tukor/detail/overloads.hpp>

namespace tkr {

/**
 * One member of one provider, as returned by `provider["name"]`. The last parameter of each call
 * gets the caller's file and line automatically, for use in messages.
 *
 * Lifetime: the name is not copied, so it must stay valid for as long as this object exists.
 */
class uniform {
  public:
    uniform(tkr_id provider, const char *name)
        : provider_(provider), member_(detail::member(name)) {
    }

    /**
     * Sets the member to a number, a cglm array or struct, an array of those, or a texture.
     *
     * Errors: as tkr_set.
     */
    template <class Value> bool set(const Value &value, call_site site = call_site::here()) const {
        return detail::set(site.text(), provider_, member_, value);
    }

    /**
     * Sets the member to two numbers.
     *
     * Errors: as tkr_set.
     */
    bool set(double x, double y, call_site site = call_site::here()) const {
        return detail::set(site.text(), provider_, member_, x, y);
    }

    /**
     * Sets the member to three numbers.
     *
     * Errors: as tkr_set.
     */
    bool set(double x, double y, double z, call_site site = call_site::here()) const {
        return detail::set(site.text(), provider_, member_, x, y, z);
    }

    /**
     * Sets the member to four numbers.
     *
     * Errors: as tkr_set.
     */
    bool set(double x, double y, double z, double w, call_site site = call_site::here()) const {
        return detail::set(site.text(), provider_, member_, x, y, z, w);
    }

    /**
     * Sets the member from `count` values of type `float`, `int32_t`, `uint32_t`, `double` or
     * tkr_texture, such as the contents of a `std::vector`.
     *
     * Errors: as tkr_set_floats.
     */
    template <class Value>
    bool set_array(const Value *values, size_t count, call_site site = call_site::here()) const {
        return detail::array_setter(values)(site.text(), provider_, member_, values, count);
    }

    /**
     * Reads the member as a `float`, `int32_t`, `uint32_t`, `bool`, `vec2s`, `vec3s`, `vec4s`,
     * `mat4s` or tkr_texture.
     *
     * Errors: as tkr_get_float and the other getters.
     */
    template <class Value> Value get(call_site site = call_site::here()) const {
        return detail::get<Value>(site.text(), provider_, member_);
    }

    /**
     * Removes the value that was set.
     *
     * Errors: as tkr_unset.
     */
    bool unset(call_site site = call_site::here()) const {
        return tkr_unset_(site.text(), provider_, member_);
    }

    /**
     * Tells whether the provider has gathered a member of this name.
     *
     * Errors: as tkr_has.
     */
    bool exists(call_site site = call_site::here()) const {
        return tkr_has_(site.text(), provider_, member_);
    }

  private:
    tkr_id provider_;
    tkr_member member_;
};

} // namespace tkr
}

#endif
