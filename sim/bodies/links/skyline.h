// Include after PASS, since these use its arguments.

FN uint diagonal_of(uint row) {
    return links.row_starts.at[row + 1U] - 1U;
}

FN uint first_column_of(uint row) {
    return row - (diagonal_of(row) - links.row_starts.at[row]);
}

FN uint entry_of(uint row, uint column) {
    return diagonal_of(row) - (row - column);
}
