/* A group of mountains, as a binary PLY of whole numbers, which keeps the file small. */
#ifndef BRUME_EXAMPLES_MASSIF_H
#define BRUME_EXAMPLES_MASSIF_H

#include <stdio.h>

/* A disc of radius 8000 that rises from 0 at its rim to about 3000, with forest, rock and snow. */
void massif(FILE *file);

#endif
