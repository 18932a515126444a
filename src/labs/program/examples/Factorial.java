/** An int has 32 bits. Watch what becomes of product at 13! and at 17!. */
public class Factorial {
    public static void main(String[] args) {
        int product = 1;
        long exact = 1;
        for (int n = 1; n <= 17; n++) {
            product = product * n;
            exact = exact * n;
            System.out.println(n + "! = " + product + remark(product, exact));
        }
    }

    static String remark(int product, long exact) {
        return product == exact ? "" : ", but should be " + exact;
    }
}
