/** Reverses a linked list in place, one arrow at a time. */
public class Reverse {
    static class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static Node reverse(Node node) {
        Node done = null;
        while (node != null) {
            Node rest = node.next;
            node.next = done;
            done = node;
            node = rest;
        }
        return done;
    }

    public static void main(String[] args) {
        Node head = null;
        for (int i = 4; i > 0; i--) {
            head = new Node(10 * i, head);
        }
        head = reverse(head);
        System.out.println("First: " + head.value);
    }
}
