/* Finds a winnable deal of any game, and plays it to the end on hints. The engine keeps the board
 * for us as JSON. A real game would write its own piles there, with its own JSON library.
 *
 *   cc play.c -I FOLDER FOLDER/libdealvet_engine.a -lpthread -ldl -lm -o play
 *   ./play 617
 *   ./play 1 "$(dealvet game klondike --draw 3)" easy
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dealvet.h"

/* A game, a board and a move each take less than this as JSON. */
enum { LONGEST = 4000 };

static const char *game = "\"freecell\"";

/* Sends a request for the game, with keys that are given as to printf. The caller frees the reply. */
static char *ask(const char *op, const char *format, ...) {
  char keys[2 * LONGEST], request[4 * LONGEST];
  va_list values;
  va_start(values, format);
  vsnprintf(keys, sizeof keys, format, values);
  va_end(values);
  snprintf(request, sizeof request, "{\"op\":\"%s\",\"game\":%s,%s}", op, game, keys);

  char *reply = dealvet_call(request);
  if (strncmp(reply, "{\"error\"", 8) == 0) {
    fprintf(stderr, "%s\n", reply);
    exit(2);
  }
  return reply;
}

/* Copies the JSON value that starts at `json`, and returns its end. No card has a bracket in it. */
static const char *copy_value(char value[LONGEST], const char *json) {
  int length = 0;
  for (int depth = 0; depth || !strchr(",]}", json[length]); length++)
    depth += !!strchr("[{", json[length]) - !!strchr("]}", json[length]);
  snprintf(value, LONGEST, "%.*s", length, json);
  return json + length;
}

/* Copies what follows a key in a reply, and frees the reply. */
static void take(char value[LONGEST], const char *key, char *reply) {
  copy_value(value, strstr(reply, key) + strlen(key));
  dealvet_free(reply);
}

int main(int argc, char **argv) {
  char seed[LONGEST], board[LONGEST], move[LONGEST], stuck[LONGEST];
  const char *first = argc > 1 ? argv[1] : "617";
  if (argc > 2) game = argv[2];
  const char *which = argc > 3 ? "\"seed\":%s,\"tier\":\"%s\"" : "\"seed\":%s";
  take(seed, "\"seed\":", ask("next", which, first, argc > 3 ? argv[3] : ""));
  take(board, "", ask("deal", "\"seed\":%s", seed));

  /* These two give no face-down card away. */
  take(stuck, "\"stuck\":", ask("stuck", "\"board\":%s", board));
  take(move, "\"move\":", ask("hint", "\"board\":%s,\"peek\":false", board));
  printf("Stuck: %s. A fair first move: %s\n", stuck, move);

  /* One hint is enough while the player follows it, since its line goes on to the win. */
  char *hint = ask("hint", "\"board\":%s", board);
  const char *rest = strstr(hint, "\"line\":[");
  if (!rest) {
    printf("No hint: %s\n", hint);
    dealvet_free(hint);
    return 1;
  }
  copy_value(move, strstr(hint, "\"move\":") + strlen("\"move\":"));
  for (int count = 1;; count++) {
    puts(move);
    take(board, "\"board\":", ask("play", "\"board\":%s,\"move\":%s", board, move));
    rest = strpbrk(rest, "{]");
    if (*rest == ']') {
      printf("Won deal %s in %d moves, which leave %s\n", seed, count, board);
      break;
    }
    rest = copy_value(move, rest);
  }
  dealvet_free(hint);
  return 0;
}
