/* A large project, made of equal areas. Each has 40 short files, 10 events and a group, `areaN`.
 *
 * Once every group is loaded, `zone=zone0` gates one leaf, and `surface=grass` one in each area. */
#ifndef EAR_BENCH_GENERATE_H
#define EAR_BENCH_GENERATE_H

#define AREA_FILES 40U
#define AREA_EVENTS 10U

/* These end the program if they cannot do their job. */
void generate_project(const char *folder, unsigned areas);
void change_one_property(const char *folder);

#endif
