// Where a gliding figure is at a moment, which Python is not asked.

/**
 * @param {Transform} outer
 * @param {Transform} inner
 * @returns {Transform}
 */
export function compose([a, b, c, d, e, f], [g, h, i, j, k, m]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f];
}

/**
 * @param {Glide} glide
 * @param {Vec} clocks
 * @param {Record<string, number[]>} easings
 * @returns {[Transform, Rgba]}
 */
export function placed([outer, origin, [x, y], tint, position, scale, rotation, opacity], clocks, easings) {
  const shareOf = (/** @type {Course<unknown>} */ [, , ease, paced, begins, seconds]) => {
    const curve = easings[ease];
    const place = Math.min(Math.max((clocks[Number(paced)] - begins) / seconds || 0, 0), 1) * (curve.length - 1);
    return between(curve[Math.floor(place)], curve[Math.ceil(place)], place % 1);
  };
  const [[right, down], [wide, tall]] = [position, scale].map((course) =>
    [0, 1].map((axis) => between(course[0][axis], course[1][axis], shareOf(course))),
  );
  const [degrees, alpha] = [rotation, opacity].map((course) => between(course[0], course[1], shareOf(course)));
  const [cos, sin] = [Math.cos, Math.sin].map((side) => side((degrees * Math.PI) / 180));
  const [a, b, c, d] = [cos * wide, sin * wide, -sin * tall, cos * tall];
  return [
    compose(outer, [a, b, c, d, origin[0] + right + x - a * x - c * y, origin[1] + down + y - b * x - d * y]),
    [tint[0], tint[1], tint[2], tint[3] * Math.min(Math.max(alpha, 0), 1)],
  ];
}

/**
 * @param {number} first
 * @param {number} last
 * @param {number} share
 */
function between(first, last, share) {
  return first + (last - first) * share;
}
