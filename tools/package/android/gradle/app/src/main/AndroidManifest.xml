<?xml version="1.0" encoding="utf-8"?>
<!-- Gradle merges this with the game's own manifest. Add here what other SDKs need. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
    <application />
</manifest>
