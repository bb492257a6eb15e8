package dvdstore.driver.order;

/** How a call ended. */
public sealed interface Answer {
    Answer DONE = new Done(0);
    Answer NOTHING = new Nothing();

    /** @param id of the customer or order, where the call gives one */
    record Done(long id) implements Answer {}

    /** A search that found nothing, or a purchase that was rolled back. */
    record Nothing() implements Answer {}

    /** @param mayHaveHappened whether the database may have done the call all the same */
    record Failed(String kind, String example, boolean mayHaveHappened) implements Answer {
        public static Failed wrongAnswer(String example) {
            return new Failed("wrong answer", example, true);
        }
    }

    static Answer found(boolean anything) {
        return anything ? DONE : NOTHING;
    }
}
