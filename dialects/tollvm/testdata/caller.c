// This calls, and is called by, the functions of TestCCallsAndIsCalled.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  float *allocated, *aligned;
  int64_t offset, sizes[1], strides[1];
} Row;

typedef struct {
  Row row;
  int64_t size;
} Results;

void _mlir_ciface_scaled(Results *, Row *, float);
float first(float *, float *, int64_t, int64_t, int64_t);

void _mlir_ciface_show(Row *row) {
  for (int64_t i = 0; i < row->sizes[0]; i++)
    printf("%g ", row->aligned[row->offset + i * row->strides[0]]);
}

int main(void) {
  float data[] = {1, 2, 3, 4, 5, 6};
  Row even = {data, data, 1, {3}, {2}};
  Results results;
  _mlir_ciface_scaled(&results, &even, 10);
  _mlir_ciface_show(&results.row);
  printf("%d %g\n", (int)results.size, first(data, data, 4, 2, 1));
  free(results.row.allocated);
}
