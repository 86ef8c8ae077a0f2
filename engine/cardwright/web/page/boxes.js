// A theme's rounded boxes.

/** @param {Rgba} color */
export function css([red, green, blue, alpha]) {
  return `rgba(${red * 255},${green * 255},${blue * 255},${alpha})`;
}

/**
 * Pixels that a box's shadow needs on every side.
 * @param {BoxPicture} box
 * @param {number} scale
 */
export function overhang([, , , , , shadow, size, drop], scale) {
  return shadow[3] ? Math.ceil((size + drop) * scale) + 1 : 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {BoxPicture} box
 * @param {Vec} pixels
 * @param {number} scale
 */
export function paintBox(context, box, [width, height], scale) {
  const [fill, fillTo, border, borderWidth, corner, shadow, shadowSize, shadowDrop] = box;
  const pad = overhang(box, scale);
  const radius = Math.min(corner * scale, width / 2, height / 2);
  const outline = (/** @type {number} */ grown, left = 0) => {
    const path = new Path2D();
    path.roundRect(left - grown, -grown, width + 2 * grown, height + 2 * grown, Math.max(0, radius + grown));
    return path;
  };
  context.translate(pad, pad);
  if (shadow[3] && shadowSize) {
    const away = width + 4 * pad; // the shape that casts it lies off the canvas
    context.save();
    Object.assign(context, { shadowColor: css(shadow), shadowOffsetX: away, shadowOffsetY: shadowDrop * scale });
    context.shadowBlur = 0.7 * shadowSize * scale;
    context.fill(outline(0.25 * shadowSize * scale, -away));
    context.restore();
    context.globalCompositeOperation = "destination-out";
    context.fill(outline(0));
    context.globalCompositeOperation = "source-over";
  }
  const shaded = Math.min(radius, height / 2 - 12); // a tall box shades only between its corners
  const gradient = context.createLinearGradient(0, Math.max(shaded, 0), 0, height - Math.max(shaded, 0));
  gradient.addColorStop(0, css(fill[3] ? fill : [fillTo[0], fillTo[1], fillTo[2], 0]));
  gradient.addColorStop(1, css(fillTo[3] ? fillTo : [fill[0], fill[1], fill[2], 0]));
  context.fillStyle = gradient;
  context.fill(outline(0));
  if (borderWidth) {
    context.lineWidth = Math.min(Math.max(1, borderWidth * scale), width / 2, height / 2);
    context.strokeStyle = css(border);
    context.stroke(outline(-context.lineWidth / 2));
  }
}
