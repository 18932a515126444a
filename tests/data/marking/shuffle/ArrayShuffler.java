import java.util.Arrays;

public class ArrayShuffler {
    static void shuffle(int[] a) {
        for (int i = a.length - 1; i > 0; i--) {
            int j = (int) (Math.random() * (i + 1));
            int temp = a[i];
            a[i] = a[j];
            a[j] = temp;
        }
    }

    public static void main(String[] args) {
        int[] numbers = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
        System.out.println("Before: " + Arrays.toString(numbers));
        shuffle(numbers);
        System.out.println("After:  " + Arrays.toString(numbers));
    }
}
