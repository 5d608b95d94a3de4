// One light along a ray, with its shadows and patterns. The samples fall where the CPU's do.
//
// A ray's light is its unshadowed light times its lit fraction. For the fraction, the ray is cut
// into segments: the smooth light is weighed once in each, and the rest is sampled several times.
#include "probe.glsl"
#include "shadow.glsl"

const int SEGMENTS = 32, MOST_EDGES = 8;

// A walk along a ray, in steps that are even in its spacing.
struct walk {
    spacing along;
    int steps, taken;
    int edges_left; // that may yet be bisected
    bool was_lit;
};

float place_at(walk w, float steps) { return spaced_node(w.along, steps * (1.0 / float(w.steps))).place; }

// What some steps let through, and its moment about the first one's middle.
struct tally {
    tint sum, moment;
};

void count_step(inout tally t, light_path path, walk w, int number, float share) {
    tint passed = tint(share);
#if COOKIE || PROFILE
    if (share != 0.0)
        passed *= pattern_at(point_on(path.at_lamp.sight, place_at(w, float(w.taken + number) + 0.5)), w.steps);
#endif
    t.sum += passed;
    t.moment += passed * float(number);
}

// Shadows are sampled at the steps' ends. Each edge is then narrowed to an eighth of a step, so
// that a ray's light moves smoothly as the edge does.
tally take_steps(light_path path, inout walk w) {
    tally t = tally(tint(0.0), tint(0.0));
    int edges = 0, starts_lit = 0;
    for (int i = 0; i < substeps; i++) {
        bool lit = is_lit(place_at(w, float(w.taken + i + 1)));
        count_step(t, path, w, i, (float(lit) + float(w.was_lit)) * 0.5);
        edges = edges + edges + int(lit != w.was_lit);
        starts_lit = starts_lit + starts_lit + int(w.was_lit);
        w.was_lit = lit;
    }
#if MAPS
    for (; edges != 0 && w.edges_left > 0; w.edges_left--) {
        float bit = exponent_of(float(edges));
        int number = substeps - 1 - int(bit), edge = int(power_of_two(bit));
        bool before = (starts_lit & edge) != 0;
        float offset = 0.0;
        for (float move = 0.25; move > 0.05; move *= 0.5)
            offset += is_lit(place_at(w, float(w.taken + number) + 0.5 + offset)) == before ? move : -move;
        count_step(t, path, w, number, before ? offset : -offset);
        edges -= edge;
    }
#endif
    w.taken += substeps;
    return t;
}

#if LAMP
vec3 middle_light(light_path path, int segment) {
    float share = (float(min(segment, SEGMENTS - 1)) + 0.5) / float(SEGMENTS);
    return light_at(path, spaced_node(path.at_lamp.along, share));
}
#endif

#if KEEPS_KNOTS
// Positions along a ray are in segments.
struct knotting {
    float first, next, count;
    vec3 fraction;
};

knotting start_knots(spacing along, float closest, inout probe p) {
    float share = (squeezed(closest, along.centre, along.scale) - along.first) / max(along.width, 1e-20);
    share = clamp(share, 1.0 / float(SEGMENTS), 1.0);
    p.ruler = vec4(along.centre, along.scale, along.first + along.width * share,
                   1.0 / max(along.width * (1.0 - share), 1e-20));
    return knotting(share * float(SEGMENTS), share * float(SEGMENTS), 0.0, vec3(0.0));
}

void tie_knots(inout knotting k, int segment, vec3 fraction, inout probe p) {
    while (k.count <= LAST_KNOT && k.next <= float(segment + 1)) {
        p.early = uvec4(p.early.yzw, p.late.x);
        p.late = uvec4(p.late.yzw, packed_knot(mix(k.fraction, fraction, k.next - float(segment))));
        k.count += 1.0;
        k.next = min(mix(k.first, float(SEGMENTS), k.count * k.count / (LAST_KNOT * LAST_KNOT)), float(SEGMENTS));
    }
    k.fraction = fraction;
}
#endif

// For a veil it is the dark fraction. A probe's knots start at the distance `closest`.
vec3 lit_fraction(light_path path, int fineness, float closest, inout probe p) {
    walk w = walk(start_tracks(path), SEGMENTS * substeps * fineness, 0, 0, false);
    w.was_lit = is_lit(place_at(w, 0.0));
#if KEEPS_KNOTS
    knotting knots = start_knots(w.along, closest, p);
#endif
    vec3 passed = vec3(0.0), whole = vec3(0.0), before = vec3(0.0);
#if LAMP
    vec3 own = middle_light(path, 0);
    before = own;
#endif
    float per_step = 1.0 / float(substeps * fineness);
    for (int k = 0; k < SEGMENTS; k++) {
        tally t = tally(tint(0.0), tint(0.0));
        for (int i = 0; i < fineness; i++) {
            w.edges_left = ((k * fineness + i) & (SEGMENTS - 1)) == 0 ? MOST_EDGES : w.edges_left;
            tally part = take_steps(path, w);
            t = tally(t.sum + part.sum, t.moment + part.moment + part.sum * (float(i * substeps) + 0.5));
        }
#if LAMP
        // The light is found at the segments' middles, and sloped between them.
        vec3 after = middle_light(path, k + 1);
        vec3 slope = clamp((after - before) * (k > 0 && k < SEGMENTS - 1 ? 0.5 : 1.0), -2.0 * own, 2.0 * own);
        passed += (own * t.sum + slope * (t.moment * per_step - 0.5 * t.sum)) * per_step;
        whole += own;
        before = own;
        own = after;
#else
        vec3 gathered = gathered_by(path, w.along, k, SEGMENTS), weight = max(gathered - before, 0.0);
        passed += weight * ((is_veil() ? float(substeps * fineness) - t.sum : t.sum) * per_step);
        whole += weight;
        before = gathered;
#endif
#if KEEPS_KNOTS
        tie_knots(knots, k, fraction_of(passed, whole), p);
#endif
    }
    return fraction_of(passed, whole);
}

// The plain march, with one sample in each step.
vec3 marched(light_path path, float jitter) {
    spacing along = start_tracks(path);
    float per_step = 1.0 / float(march_steps);
    vec3 passed = vec3(0.0), whole = vec3(0.0), before = vec3(0.0);
    for (int i = 0; i < march_steps; i++) {
        node n = spaced_node(along, (jitter + float(i)) * per_step);
        bool lit = is_lit(n.place);
#if LAMP
        if (lit)
            passed += light_at(path, n) * pattern_at(point_on(path.at_lamp.sight, n.place), march_steps);
    }
    return passed * per_step;
#else
        vec3 gathered = gathered_by(path, along, i, march_steps), weight = max(gathered - before, 0.0);
        passed += weight * float(lit != is_veil());
        whole += weight;
        before = gathered;
    }
    return fraction_of(passed, whole) * (is_veil() ? vec3(1.0) : bare_light(path));
#endif
}
