package pipit;

/** The Java side of the game. Call other SDKs from here, and answer with {@link #sendToGame}. */
public class GameActivity extends PipitActivity {
    @Override protected void onGameMessage(String message) {}
}
