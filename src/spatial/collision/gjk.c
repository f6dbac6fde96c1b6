// The distance between two convex cores, by the method of Gilbert, Johnson and Keerthi (GJK).
//
// Take every point of one core minus every point of the other. These differences form a convex
// shape, and its point nearest to zero is the answer. The method keeps a simplex of up to four
// differences, and in each step adds the one that lies furthest towards zero.
#include "spatial/collision/convex.h"

enum {
    GJK_STEP_LIMIT = 40 // cores have few corners, so only rounding errors can use up the steps
};

struct simplex_corner {
    double3 difference;
    double3 on_b; // the point of `b` that went into it, from the centre of `b`
};

// A point, line or triangle, with its point that is nearest to zero.
struct simplex {
    int count;
    struct simplex_corner corners[3];
    struct simplex_corner nearest;
};

static double squared_distance(const struct simplex *simplex) {
    return double3_dot(simplex->nearest.difference, simplex->nearest.difference);
}

static struct simplex nearer_of(struct simplex a, struct simplex b) {
    return squared_distance(&b) < squared_distance(&a) ? b : a;
}

// ---- Each of these returns the smallest part of a simplex that holds its nearest point

static struct simplex reduce_point(struct simplex_corner p) {
    return (struct simplex){1, {p}, p};
}

static struct simplex reduce_line(struct simplex_corner p, struct simplex_corner q) {
    const double3 edge = double3_sub(q.difference, p.difference);
    const double along = -double3_dot(p.difference, edge);
    const double whole = double3_dot(edge, edge);
    if (along <= 0 || along >= whole)
        return reduce_point(along <= 0 ? p : q);
    const double share = along / whole;
    return (struct simplex){2,
                            {p, q},
                            {double3_add_scaled(p.difference, edge, share),
                             double3_add_scaled(p.on_b, double3_sub(q.on_b, p.on_b), share)}};
}

// `p` is the newest corner. It was added to get nearer, so the edge without it needs no test.
static struct simplex reduce_triangle(struct simplex_corner p, struct simplex_corner q,
                                      struct simplex_corner r) {
    const double3 to_q = double3_sub(q.difference, p.difference);
    const double3 to_r = double3_sub(r.difference, p.difference);
    const double3 normal = double3_cross(to_q, to_r);
    const double whole = double3_dot(normal, normal);
    const double of_q = double3_dot(normal, double3_cross(to_r, p.difference));
    const double of_r = double3_dot(normal, double3_cross(p.difference, to_q));
    const double thinnest = 1e-20;
    if (whole <= thinnest * double3_dot(to_q, to_q) * double3_dot(to_r, to_r) || of_q < 0 ||
        of_r < 0 || of_q + of_r > whole)
        return nearer_of(reduce_line(p, q), reduce_line(p, r));
    const double3 on_b =
        double3_add_scaled(double3_add_scaled(p.on_b, double3_sub(q.on_b, p.on_b), of_q / whole),
                           double3_sub(r.on_b, p.on_b), of_r / whole);
    // Going along the normal keeps the direction exact, however short the distance is.
    return (struct simplex){
        3, {p, q, r}, {double3_scale(normal, double3_dot(normal, p.difference) / whole), on_b}};
}

static bool encloses_zero(double3 tip, const struct simplex_corner base[3]) {
    double3 edges[3];
    double lengths = 1;
    for (int i = 0; i < 3; i++) {
        edges[i] = double3_sub(base[i].difference, tip);
        lengths *= double3_dot(edges[i], edges[i]);
    }
    const double volume = double3_dot(edges[0], double3_cross(edges[1], edges[2]));
    const double flattest = 1e-26;
    if (volume * volume <= flattest * lengths)
        return false;
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const double weight =
            -double3_dot(tip, double3_cross(edges[(i + 1) % 3], edges[(i + 2) % 3])) / volume;
        if (weight < 0)
            return false;
        sum += weight;
    }
    return sum <= 1;
}

static struct simplex add_corner(const struct simplex *simplex, struct simplex_corner added) {
    const struct simplex_corner *old = simplex->corners;
    if (simplex->count == 1)
        return reduce_line(added, old[0]);
    if (simplex->count == 2)
        return reduce_triangle(added, old[0], old[1]);
    if (encloses_zero(added.difference, old))
        return reduce_point((struct simplex_corner){.on_b = added.on_b});
    return nearer_of(
        reduce_triangle(added, old[0], old[1]),
        nearer_of(reduce_triangle(added, old[1], old[2]), reduce_triangle(added, old[2], old[0])));
}

// ---- The search

static struct simplex_corner furthest_against(const struct convex *a, const struct convex *b,
                                              double3 direction) {
    const double3 on_a = tkr__core_support(a, double3_scale(direction, -1));
    const double3 on_b = tkr__core_support(b, direction);
    return (struct simplex_corner){
        double3_add(double3_sub(a->center, b->center), double3_sub(on_a, on_b)), on_b};
}

double3 tkr__cores_offset(const struct convex *a, const struct convex *b, double3 *start) {
    struct simplex simplex =
        reduce_point(furthest_against(a, b, double3_sub(a->center, b->center)));
    const double rounding = 1e-20 * squared_distance(&simplex);
    for (int step = 0; step < GJK_STEP_LIMIT && squared_distance(&simplex) > rounding; step++) {
        const double3 nearest = simplex.nearest.difference;
        const struct simplex_corner added = furthest_against(a, b, nearest);
        if (double3_dot(nearest, added.difference) >= (1 - 1e-13) * squared_distance(&simplex))
            break;
        const struct simplex next = add_corner(&simplex, added);
        if (!(squared_distance(&next) < squared_distance(&simplex)))
            break;
        simplex = next;
    }
    *start = double3_add(b->center, simplex.nearest.on_b);
    return squared_distance(&simplex) > rounding ? simplex.nearest.difference : (double3){0};
}
