import java.util.Arrays;
import java.util.Random;

/** One shuffle of twenty items. */
public class Shuffle {
    public static void main(String[] args) {
        Random random = new Random();
        int[] x = new int[20];
        for (int i = 0; i < 20; i++) {
            x[i] = i + 1;
        }
        for (int i = 0; i < 20; i++) {
            int j = i + random.nextInt(20 - i);
            int kept = x[i];
            x[i] = x[j];
            x[j] = kept;
        }
        System.out.println(Arrays.toString(x));
    }
}
