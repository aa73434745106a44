/* Plays a FreeCell deal to the end on hints. A real game would use its own JSON library.
 *
 *   cc play.c -I FOLDER FOLDER/libdealvet_engine.a -lpthread -ldl -lm -o play && ./play 617
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dealvet.h"

enum { COLUMNS = 8, CELLS = 4, SUITS = 4 };

/* Cards of two letters each, end to end. The columns come first, then the cells, then home. */
static char piles[COLUMNS + CELLS + SUITS][2 * 52 + 1];

static char *pile_at(char place, const char *card) {
  static const char places[] = "12345678abcd", suits[] = "CDHS";
  if (place == 'h') return piles[COLUMNS + CELLS + (strchr(suits, card[1]) - suits)];
  return piles[strchr(places, place) - places];
}

static char *call(const char *request) {
  char *reply = dealvet_call(request);
  if (strncmp(reply, "{\"error\"", 8) == 0) {
    fprintf(stderr, "%s\n", reply);
    exit(2);
  }
  return reply;
}

static void deal(unsigned long seed) {
  char request[100];
  sprintf(request, "{\"op\":\"deal\",\"game\":\"freecell\",\"dealer\":\"microsoft\",\"seed\":%lu}",
          seed);
  char *reply = call(request), *at = strstr(reply, "[[");
  for (int column = 0; column < COLUMNS; at++) {
    if (*at == ']') column++;
    if (*at == '"') strncat(piles[column], at + 1, 2), at += 3;
  }
  dealvet_free(reply);
}

/* Writes the top card of each of some piles, or null, as a JSON list. */
static char *write_tops(char *out, int first, int count) {
  for (int pile = first; pile < first + count; pile++) {
    size_t length = strlen(piles[pile]);
    *out++ = pile == first ? '[' : ',';
    out += length ? sprintf(out, "\"%s\"", piles[pile] + length - 2) : sprintf(out, "null");
  }
  return out + sprintf(out, "]");
}

static char *ask_for_hint(void) {
  char request[1000], *out = request;
  out += sprintf(out, "{\"op\":\"hint\",\"game\":\"freecell\",\"board\":{\"columns\":[");
  for (int column = 0; column < COLUMNS; column++) {
    out += sprintf(out, column ? ",[" : "[");
    for (const char *card = piles[column]; *card; card += 2)
      out += sprintf(out, card == piles[column] ? "\"%.2s\"" : ",\"%.2s\"", card);
    out += sprintf(out, "]");
  }
  out = write_tops(out + sprintf(out, "],\"cells\":"), COLUMNS, CELLS);
  out = write_tops(out + sprintf(out, ",\"foundations\":"), COLUMNS + CELLS, SUITS);
  sprintf(out, "}}");
  return call(request);
}

int main(int argc, char **argv) {
  unsigned long seed = argc > 1 ? strtoul(argv[1], NULL, 10) : 617;
  deal(seed);
  for (int moves = 0;; moves++) {
    char *reply = ask_for_hint(), card[3], from, to;
    int count, is_winnable = strstr(reply, "\"winnable\"") != NULL;
    const char *move = strstr(reply, "{\"card\"");
    const char *form = "{\"card\":\"%2s\",\"from\":\"%c\",\"to\":\"%c\",\"count\":%d";
    if (!move || sscanf(move, form, card, &from, &to, &count) != 4) {
      if (is_winnable) printf("Won deal %lu in %d moves\n", seed, moves);
      else printf("No hint: %s\n", reply);
      dealvet_free(reply);
      return !is_winnable;
    }
    dealvet_free(reply);
    printf("%s from %c to %c\n", card, from, to);
    char *source = pile_at(from, card), *lifted = source + strlen(source) - 2 * count;
    strcat(pile_at(to, card), lifted);
    *lifted = '\0';
  }
}
