// Decodes the image in the file that the argument names, or else on standard
// input, and prints its size and its pixels.

#define STB_IMAGE_IMPLEMENTATION
// lli cannot link thread-local variables.
#define STBI_NO_THREAD_LOCALS
#include <stb/stb_image.h>
#include <stdio.h>

int main(int argc, char **argv) {
  static unsigned char data[1 << 20];
  FILE *in = argc > 1 ? fopen(argv[1], "rb") : stdin;
  if (!in) {
    perror(argv[1]);
    return 1;
  }
  int size = (int)fread(data, 1, sizeof data, in);
  int width, height, channels;
  unsigned char *pixels = stbi_load_from_memory(data, size, &width, &height, &channels, 4);
  if (!pixels) {
    fprintf(stderr, "%s\n", stbi_failure_reason());
    return 1;
  }
  printf("%dx%d\n", width, height);
  for (int i = 0; i < width * height * 4; i++)
    printf("%02x", pixels[i]);
  printf("\n");
  stbi_image_free(pixels);
  return 0;
}
