/* Light profiles of imagined lamps, as IES LM-63 files of type C. */
#ifndef BRUME_EXAMPLES_PROFILES_H
#define BRUME_EXAMPLES_PROFILES_H

#include <stdio.h>

/* Two wings that reach along the road, and nothing above the horizon. */
void road_profile(FILE *file);

/* A narrow core inside two fainter rings, which draw scallops on a wall. */
void scallop_profile(FILE *file);

#endif
