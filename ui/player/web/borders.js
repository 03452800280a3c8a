// The lines between the parts of a grid, by marching squares.

/**
 * `sides` says which part each point of the grid is in. `gap(point, one, other)` is zero on the
 * border of two parts. In each cell, the places where a border crosses an edge are joined up.
 */
export function borders({ context, box, colour }, { rows, columns, width }, sides, gap) {
  const [cellWidth, cellHeight] = [box.width / (columns - 1), box.height / (rows - 1)];
  const crossings = [];
  const cross = (column, row, right, down) => {
    const from = row * columns + column, to = from + down * columns + right;
    if (sides[from] === sides[to]) return;
    const before = gap(from, sides[from], sides[to]);
    const share = before / (before - gap(to, sides[from], sides[to]));
    const x = box.left + (column + share * right) * cellWidth;
    crossings.push([x, box.top + (row + share * down) * cellHeight]);
  };
  const mean = (axis) => crossings.reduce((sum, point) => sum + point[axis], 0) / crossings.length;
  context.beginPath();
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const at = row * columns + column, below = at + columns, first = sides[at];
      if (first === sides[at + 1] && first === sides[below] && first === sides[below + 1]) continue;
      cross(column, row, 1, 0);
      cross(column + 1, row, 0, 1);
      cross(column, row + 1, 1, 0);
      cross(column, row, 0, 1);
      const meeting = crossings.length > 2 ? [mean(0), mean(1)] : crossings.pop();
      for (const point of crossings) {
        context.moveTo(...meeting);
        context.lineTo(...point);
      }
      crossings.length = 0;
    }
  }
  Object.assign(context, { strokeStyle: colour("ink"), lineWidth: width });
  context.stroke();
}
