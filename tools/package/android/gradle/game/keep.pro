# Native code finds these members by name.
-keep class pipit.** { *; }
