// The entry point of the Windows prebuilds. The addon has nothing to initialise, and MinGW's own
// start-up code would take zig minutes to compile for each architecture.
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
