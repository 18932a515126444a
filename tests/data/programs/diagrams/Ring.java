public class Ring {
    static class Seat {
        int number;
        Seat next;
    }

    public static void main(String[] args) {
        Seat first = new Seat();
        first.next = first;
        Seat last = first;
        for (int i = 1; i < 5; i++) {
            Seat seat = new Seat();
            seat.number = i;
            seat.next = first;
            last.next = seat;
            last = seat;
        }
        first = null;
        while (last.next != last) {
            last = last.next;
            last.next = last.next.next;
        }
        System.out.println(last.number);
    }
}
