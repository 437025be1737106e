/* The records that a runner in C or C++ keeps for the judge. */
#ifdef __cplusplus
extern "C" {
#endif

/* The IDs of the tests to run, each ended by a newline; null for all. */
const char *rookery_wanted(void);
void rookery_say(const char *kind, const char *message);
void rookery_begin(const char *id, const char *name, const char *values, long line);

#ifdef __cplusplus
}
#endif
